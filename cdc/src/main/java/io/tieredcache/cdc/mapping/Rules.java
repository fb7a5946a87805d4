package io.tieredcache.cdc.mapping;

import io.tieredcache.cdc.Row;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/** All of an application's mappings. Wherever a change's keys are not certain, they clear what it may have touched. */
public final class Rules {
    private final List<Rule> all;
    private final Map<String, List<Rule>> byTable;
    private final Warnings warnings;
    private final LongAdder rows = new LongAdder();
    private final LongAdder uncertain = new LongAdder();

    public Rules(List<Rule> all, Warnings warnings) {
        this.all = List.copyOf(all);
        this.byTable =
                all.stream().collect(Collectors.groupingBy(rule -> rule.table().table()));
        this.warnings = warnings;
    }

    public List<Rule> all() {
        return all;
    }

    /** The rules of a table that is in any of these databases or schemas. */
    public List<Rule> of(String table, String... databases) {
        return byTable.getOrDefault(TableName.fold(table), List.of()).stream()
                .filter(rule -> rule.table().database() == null
                        || List.of(databases).stream()
                                .anyMatch(name ->
                                        TableName.fold(name).equals(rule.table().database())))
                .toList();
    }

    /** Takes one row's images: before and after for an update, else one. */
    public void changed(List<Rule> rules, Evictions evictions, Row... images) {
        rows.increment();
        for (Rule rule : rules) {
            try {
                for (Row image : images) {
                    rule.action().accept(image, evictions);
                }
            } catch (MisfitException e) {
                uncertain(List.of(rule), evictions, String.valueOf(e.getMessage()));
            } catch (RuntimeException e) {
                // The application's own message may quote the row.
                uncertain(
                        List.of(rule),
                        evictions,
                        "making the key threw " + e.getClass().getName());
            }
        }
    }

    /** For a statement that may have changed all rows. */
    public void clear(List<Rule> rules, Evictions evictions) {
        rules.forEach(rule -> evictions.clear(rule.target()));
    }

    /** For a change that can't be read. The reason names the mend, and quotes no value. */
    public void uncertain(List<Rule> rules, Evictions evictions, String reason) {
        uncertain.increment();
        clear(rules, evictions);
        for (Rule rule : rules) {
            warnings.log("Clearing %s for a change that may be to table %s: %s."
                    .formatted(rule.target(), rule.table(), reason));
        }
    }

    /** The same on every node that evicts alike. */
    public String description() {
        return all.stream().map(Rule::description).sorted().distinct().collect(Collectors.joining("\n"));
    }

    public long rowCount() {
        return rows.sum();
    }

    public long uncertainCount() {
        return uncertain.sum();
    }
}

package io.tieredcache.demo.monitoring;

import java.util.LinkedHashMap;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONObject;

/** A Grafana dashboard's queries, as Prometheus gets them with each variable set to All. */
final class Dashboard {
    private Dashboard() {}

    /** Returns each query under the name of its variable, or of its panel and line. */
    static Map<String, String> queries(String json) {
        JSONObject dashboard = new JSONObject(json);
        Map<String, String> queries = new LinkedHashMap<>();
        Queries.objects(dashboard.getJSONObject("templating").getJSONArray("list"))
                .filter(variable -> variable.getString("type").equals("query"))
                .forEach(variable -> queries.put(
                        "$" + variable.getString("name"),
                        variable.getString("query")
                                .replaceFirst("^label_values\\((\\w+)\\{(.*)}, (\\w+)\\)$", "$1{$3!=\"\", $2}")));
        String variables = "\\$(" + String.join("|", queries.keySet()).replace("$", "") + ")\\b";
        Queries.objects(dashboard.getJSONArray("panels"))
                .forEach(panel -> Queries.objects(panel.optJSONArray("targets", new JSONArray()))
                        .forEach(target -> queries.put(
                                panel.getString("title") + ", " + target.getString("legendFormat"),
                                target.getString("expr"))));
        queries.replaceAll((name, query) -> query.replaceAll(variables, ".+").replace("$__rate_interval", "5m"));
        return queries;
    }
}

package io.tieredcache.bench.report;

import java.util.Locale;
import java.util.Map;

/** Draws ratios as SVG: bars from 1× on a logarithmic scale, so that twice as slow is as long as twice as fast. */
@SuppressWarnings("InlineFormatString") // the templates would bury the geometry
final class Chart {
    private static final int WIDTH = 720;
    private static final int PLOT_LEFT = 230;
    private static final int PLOT_WIDTH = 430;
    private static final int TOP = 40;
    private static final int LINE = 22;
    /** The table's smallest ratio above zero. */
    private static final double LEAST = 0.01;

    private static final String FRAME = """
            <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
            font-family="sans-serif" font-size="13" fill="#222">
            <rect width="100%%" height="100%%" fill="#fff"/>
            <text x="12" y="22" font-weight="bold">TieredCache's speed, as a multiple of the fastest peer's</text>
            %3$s</svg>
            """;
    private static final String TICK = """
            <path d="M%1$d %2$dV%3$d" stroke="%4$s"/><text x="%1$d" y="%5$d" text-anchor="middle">%6$s×</text>
            """;
    private static final String BAR = """
            <text x="12" y="%1$d">%2$s</text><rect x="%3$d" y="%4$d" width="%5$d" height="14" fill="%6$s"/>\
            <text x="%7$d" y="%1$d" text-anchor="%8$s">%9$.2f×</text>
            """;

    private final Map<String, Double> ratios;
    private final int lowestPower;
    private final int highestPower;

    Chart(Map<String, Double> ratios) {
        this.ratios = ratios;
        var powers = ratios.values().stream().mapToDouble(Chart::power).summaryStatistics();
        lowestPower = (int) Math.floor(Math.min(-1, powers.getMin()));
        highestPower = (int) Math.ceil(Math.max(1, powers.getMax()));
    }

    String svg() {
        StringBuilder parts = new StringBuilder();
        int bottom = TOP + LINE * ratios.size();
        for (int power = lowestPower; power <= highestPower; power++) {
            String label = power < 0 ? "1/" + (1 << -power) : Integer.toString(1 << power);
            parts.append(String.format(
                    Locale.ROOT, TICK, x(power), TOP - 4, bottom, power == 0 ? "#222" : "#ddd", bottom + 16, label));
        }
        int y = TOP;
        for (Map.Entry<String, Double> row : ratios.entrySet()) {
            int end = x(power(row.getValue()));
            boolean ahead = row.getValue() >= 1;
            parts.append(String.format(
                    Locale.ROOT,
                    BAR,
                    y + 12,
                    row.getKey(),
                    Math.min(end, x(0)),
                    y,
                    Math.abs(end - x(0)),
                    ahead ? "#2b6cb0" : "#dd6b20",
                    ahead ? end + 4 : end - 4,
                    ahead ? "start" : "end",
                    row.getValue()));
            y += LINE;
        }
        return String.format(Locale.ROOT, FRAME, WIDTH, bottom + 28, parts);
    }

    private int x(double power) {
        return PLOT_LEFT + (int) Math.round(PLOT_WIDTH * (power - lowestPower) / (highestPower - lowestPower));
    }

    private static double power(double ratio) {
        return Math.log(Math.max(LEAST, ratio)) / Math.log(2);
    }
}

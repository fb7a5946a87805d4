package io.tieredcache.demo;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Presses the live page's buttons in headless Chromium, and reads what it then shows. */
final class PageCheck implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    // It warns that it has no DevTools bindings, which nothing here uses. The field keeps the setting alive.
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final Transcript transcript;
    private final ChromeDriver browser;

    PageCheck(URI page, Transcript transcript) {
        this.transcript = transcript;
        SELENIUM.setLevel(Level.SEVERE);
        // With the paths of both programs, Selenium looks for none and downloads nothing.
        ChromeOptions options = new ChromeOptions()
                .setBinary(System.getProperty("demo.chromium"))
                .addArguments(
                        "--headless",
                        "--hide-scrollbars",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--no-proxy-server",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            // Chromium refuses to start as root otherwise.
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File(System.getProperty("demo.chromedriver")))
                        .build(),
                options);
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 1280, "height", 862, "deviceScaleFactor", 1, "mobile", false));
        browser.get(page.toString());
    }

    void run() {
        transcript.step("The live page, in headless Chromium");
        shows("Caffeine answers most reads", () -> number("local") > 50 && number("requests") > 0);
        shows("latency and charts", () -> number("p99") > 0 && count("svg path") == 7);

        press("Flash sale");
        shows(
                "flash sale: product 777 is the hottest key",
                () -> text("hottest").startsWith("777"));

        press("Unknown ids");
        shows(
                "unknown ids: the filter answers a third of all reads or more, and the database under a fifth",
                () -> number("absent") >= 33 && number("database") < 20);

        String oldPrice = text("price-b");
        press("Price change");
        shows(
                "price change: both nodes have the new price",
                () -> !text("price-b").equals(oldPrice) && text("price-a").equals(text("price-b")));

        shows("the database answers under a tenth of the reads", () -> number("database") < 10);
        press("Mass expiry");
        shows("mass expiry: it answers a fifth or more", () -> number("database") >= 20);

        press("Redis outage");
        shows(
                "Redis outage: Redis answers nothing, and Caffeine goes on",
                () -> text("redis-state").equals("down") && number("redis") == 0 && number("local") > 0);
        shows("Redis is back, and answers", () -> text("redis-state").equals("up") && number("redis") > 0);

        transcript.verify(number("failures") == 0, "failed requests: " + text("failures"));
        List<LogEntry> complaints = browser.manage().logs().get(LogType.BROWSER).getAll();
        complaints.forEach(System.out::println);
        transcript.expect("warnings and errors in the browser's console", 0, complaints.size());
    }

    /** Plays each scene to its end within the minute that the charts show, and saves a picture. */
    void photograph(Path file) throws IOException, InterruptedException {
        Thread.sleep(20_000);
        for (String button : List.of("Mass expiry", "Unknown ids", "Price change", "Flash sale", "Redis outage")) {
            press(button);
            Thread.sleep(button.equals("Redis outage") ? 4_000 : 11_000);
        }
        Files.write(file, browser.getScreenshotAs(OutputType.BYTES));
        transcript.note("saved " + file);
    }

    @Override
    public void close() {
        browser.quit();
    }

    private void press(String label) {
        browser.findElement(By.xpath("//button[b='" + label + "']")).click();
    }

    private void shows(String claim, BooleanSupplier condition) {
        boolean shown = Transcript.within(PATIENCE, Duration.ofMillis(150), condition);
        transcript.verify(shown, claim);
        if (!shown) {
            transcript.note("The page reads: " + text("page").replace('\n', ' '));
        }
    }

    private String text(String id) {
        return browser.findElement(By.id(id)).getText();
    }

    private int count(String selector) {
        return browser.findElements(By.cssSelector(selector)).size();
    }

    /** Returns the figure that an element shows; NaN before it has one. */
    private double number(String id) {
        String digits = text(id).replaceAll("[^\\d.]", "");
        return digits.isEmpty() ? Double.NaN : Double.parseDouble(digits);
    }
}

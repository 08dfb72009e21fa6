package dev.plenum.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.google.gson.JsonObject;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType.LaunchOptions;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.ReducedMotion;
import dev.plenum.testing.http.Request;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** One visitor's window in a real Chromium. Closing it fails the test if a script threw or the page's policy was broken. */
final class Browser implements AutoCloseable {
    private static final int WIDE = 1360;
    private static final int NARROW = 390;
    private static final int HEIGHT = 860;
    // AxeBuilder has axe describe every element that passed, too, which takes longer than the checks.
    private static final String SERIOUS_VIOLATIONS = """
            axe.run({ resultTypes: ["violations"], selectors: false }).then(({ violations }) => violations
              .filter(rule => ["serious", "critical"].includes(rule.impact))
              .map(rule => `${rule.id} at ${rule.nodes[0].html}`))""";
    private static com.microsoft.playwright.Browser chromium;

    final Page page;
    private final BrowserContext context;
    private final List<String> faults = new CopyOnWriteArrayList<>();

    private Browser(Map<String, String> headers) {
        context = chromium()
                .newContext(new com.microsoft.playwright.Browser.NewContextOptions()
                        .setBaseURL("http://localhost:" + Request.port())
                        .setLocale("en-GB")
                        // An animation keeps a core busy when there is no graphics card.
                        .setReducedMotion(ReducedMotion.REDUCE)
                        .setExtraHTTPHeaders(headers)
                        .setViewportSize(WIDE, HEIGHT));
        context.setDefaultTimeout(15_000);
        page = context.newPage();
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
    }

    static Browser signedOut() {
        return new Browser(Map.of());
    }

    static Browser signedIn(String token) {
        return new Browser(Map.of("Authorization", "Bearer " + token));
    }

    /** Delays each request by 100 ms, as a real network does. Some races show only then. */
    Browser withLatency() {
        JsonObject conditions = new JsonObject();
        conditions.addProperty("offline", false);
        conditions.addProperty("latency", 100);
        conditions.addProperty("downloadThroughput", -1);
        conditions.addProperty("uploadThroughput", -1);
        CDPSession devTools = context.newCDPSession(page);
        devTools.send("Network.enable");
        devTools.send("Network.emulateNetworkConditions", conditions);
        // Scripts come late on every page, whatever the tests' service says about caching.
        JsonObject uncached = new JsonObject();
        uncached.addProperty("cacheDisabled", true);
        devTools.send("Network.setCacheDisabled", uncached);
        return this;
    }

    /** Presses the same spot twice, whatever is there the second time. */
    void doubleClick(Locator target, int millisApart) {
        // Until its scripts have run, a new page does not yet cover the place of the last click.
        page.waitForLoadState();
        target.click(new Locator.ClickOptions().setTrial(true));
        BoundingBox box = target.boundingBox();
        page.mouse().click(box.x + box.width / 2, box.y + box.height / 2);
        page.waitForTimeout(millisApart);
        page.mouse().click(box.x + box.width / 2, box.y + box.height / 2);
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator link(String name) {
        return page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(name));
    }

    /** Follows a list's pages to the one with this item, since tests share a team that grows. */
    Locator pageTo(Locator item) {
        while (item.count() == 0) {
            page.navigate(page.locator("a.button[href*='cursor=']").getAttribute("href"));
        }
        return item;
    }

    /** Answers yes to the page's question. */
    void confirm() {
        page.locator("dialog .primary").click();
    }

    /**
     * Checks that axe finds nothing serious and that the page fits a phone. With {@code -Dscreenshots} it also checks
     * the dark theme, and saves each view in {@code target/screenshots}.
     */
    void inspect(String name) {
        page.evaluate("scrollTo(0, 0)");
        assertAccessible(name);
        photograph(name);
        page.setViewportSize(NARROW, HEIGHT);
        photograph(name + "-narrow");
        assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
                .as("the width of %s on a phone", name)
                .isLessThanOrEqualTo(NARROW);
        page.setViewportSize(WIDE, HEIGHT);
        if (takesScreenshots()) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
            photograph(name + "-dark");
            assertAccessible(name + " in the dark");
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
        }
    }

    private void assertAccessible(String name) {
        if (page.evaluate("typeof axe").equals("undefined")) {
            page.evaluate(AxeBuilder.getAxeScript());
        }
        assertThat((List<?>) page.evaluate(SERIOUS_VIOLATIONS))
                .as("what axe finds on %s", name)
                .isEmpty();
    }

    private void photograph(String name) {
        if (takesScreenshots()) {
            page.screenshot(new Page.ScreenshotOptions()
                    .setFullPage(true)
                    .setPath(Path.of("target", "screenshots", name + ".png")));
        }
    }

    private static boolean takesScreenshots() {
        return System.getProperty("screenshots") != null;
    }

    @Override
    public void close() {
        context.close();
        assertThat(faults).as("faults in the browser's console").isEmpty();
    }

    private static synchronized com.microsoft.playwright.Browser chromium() {
        if (chromium == null) {
            Optional<Path> program = findChromium();
            String missing = "Browser tests need Chromium or Chrome on the PATH, and there is none";
            if (Boolean.getBoolean("browser.required")) {
                assertThat(program).as(missing).isPresent();
            } else if (program.isEmpty()) {
                System.err.println(missing + ". Skipping this one.");
            }
            assumeTrue(program.isPresent(), missing);
            // Playwright's driver, and the browser with it, ends when this process does.
            chromium = Playwright.create(
                            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))
                    .chromium()
                    .launch(new LaunchOptions()
                            .setExecutablePath(program.get())
                            .setArgs(List.of(
                                    "--disable-gpu",
                                    "--disable-quic",
                                    // No page lives long enough to repay them.
                                    "--js-flags=--disable-optimizing-compilers",
                                    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1")));
        }
        return chromium;
    }

    /** The headless shell draws no tabs or toolbars, and so takes half the time. */
    private static Optional<Path> findChromium() {
        return Stream.of("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}

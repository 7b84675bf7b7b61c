"""Opens a page of `gramlet report` in Chromium, follows its links, and takes screenshots.

Usage: report_browser.py CHROMIUM PAGE [TEXT]...

Each TEXT must show on the page as it is. The screenshots go beside the page.
"""

import os
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Literal

from playwright.sync_api import Page, expect, sync_playwright

# Far above what the largest page takes, so that only a page that hangs the browser meets it.
PATIENCE_MS = 60_000
CLICKS_OF_EACH_KIND = 3
SCHEMES: tuple[Literal["light", "dark"], ...] = ("light", "dark")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


def attributes(page: Page, selector: str, name: str) -> list[str]:
    found: list[str] = page.evaluate(
        "([all, name]) => Array.from(document.querySelectorAll(all), it => it.getAttribute(name))",
        [selector, name],
    )
    return found


def follow_links(page: Page) -> int:
    """Checks that every link has one target, and clicks some of each kind, first to last."""
    targets = Counter(f"#{name}" for name in attributes(page, "[id]", "id"))
    clicks = 0
    for links, name in [("nav a", "href"), ("main a[href]", "href"), ("svg a", "xlink:href")]:
        kinds: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for index, link in enumerate(attributes(page, links, name)):
            assert targets[link] == 1, f"{link} has {targets[link]} targets"
            kinds[link.split("-")[0]].append((index, link))
        for kind in kinds.values():
            last = CLICKS_OF_EACH_KIND - 1
            for index, link in {kind[(len(kind) - 1) * it // last] for it in range(last + 1)}:
                click(page, links, index, link)
                clicks += 1
    return clicks


def click(page: Page, links: str, index: int, link: str) -> None:
    # The browser's own search, as that of Playwright takes seconds on a large page.
    search = "([all, index]) => document.querySelectorAll(all)[index]"
    element = page.evaluate_handle(search, [links, index]).as_element()
    assert element is not None
    element.evaluate("it => it.scrollIntoView({ block: 'center' })")
    element.click()
    page.wait_for_function(
        """link => {
            const target = document.querySelector(':target');
            const top = target?.getBoundingClientRect().top;
            return `#${target?.id}` === link && top >= 0 && top < innerHeight - 40;
        }""",
        arg=link,
    )


def check_text(page: Page, texts: list[str]) -> None:
    assert not attributes(page, "script, img, iframe", "src"), "text has become markup"
    for text in texts:
        expect(page.locator("main")).to_contain_text(text)


def take_screenshots(page: Page, path: Path) -> None:
    for section in ["top", *attributes(page, "section", "id")]:
        page.goto(f"{path.as_uri()}#{section}")
        for scheme in SCHEMES:
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=path.with_name(f"{path.stem}-{section}-{scheme}.png"))
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "too wide"


def main() -> None:
    chromium, name, *texts = sys.argv[1:]
    path = Path(name).resolve()
    with sync_playwright() as playwright:
        # Chromium does not start as root with its sandbox.
        browser = playwright.chromium.launch(
            executable_path=chromium, args=QUIET, chromium_sandbox=os.geteuid() != 0
        )
        page = browser.new_page(offline=True, viewport={"width": 1360, "height": 1000})
        page.set_default_timeout(PATIENCE_MS)
        requests: list[str] = []
        messages: list[str] = []
        page.on("request", lambda request: requests.append(request.url))
        # The page's policy reports here whatever it keeps from loading or running.
        page.on("console", lambda message: messages.append(message.text))

        start = time.monotonic()
        page.goto(path.as_uri())
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        seconds = time.monotonic() - start
        check_text(page, texts)
        take_screenshots(page, path)
        clicks = follow_links(page)
        assert {url.split("#")[0] for url in requests} == {path.as_uri()}, requests
        assert not messages, messages
        print(f"{path.name} opened in {seconds:.1f} s, and {clicks} links led to their targets")


main()

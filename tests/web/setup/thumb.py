"""Real touches on the set-up's pictures, aimed in pixels of the photo."""

from playwright.sync_api import expect

ON_SCREEN = """(svg, [x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
  return [point.x, point.y];
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).last.tap()


def expect_step(page, title):
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    expect(page.locator(".working")).to_have_count(0)


def draft_of(page, service):
    return page.request.get(f"{service.dashboard.address}/api/setup").json()["draft"]


def on_screen(page, at):
    return page.locator(".surface > svg[viewBox]").evaluate(ON_SCREEN, list(at))


def touch(page, *fingers):
    """Each finger is the list of screen points that it passes. It stays down until the returned function is called."""
    device = page.context.new_cdp_session(page)
    for index, points in enumerate(zip(*fingers, strict=True)):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        device.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if index else "touchStart", "touchPoints": touches}
        )

    def lift():
        # Fingers that leave at speed start a fling, and Chromium spends the next tap on stopping it.
        page.wait_for_timeout(200)
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    return lift


def drag(page, origin, target):
    (x, y), end = on_screen(page, origin), on_screen(page, target)
    return touch(page, [(x, y), (x + 20, y + 20), end])


def pinch_out_of(page):
    """Shows the whole photo."""
    box = page.locator(".surface:has(svg[viewBox])").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch(page, [(x - gap, y) for gap in (150, 60, 15)], [(x + gap, y) for gap in (150, 60, 15)])()


def tap_photo(page, *points):
    for at in points:
        page.touchscreen.tap(*on_screen(page, at))


def tap_offer(page, site):
    page.locator(f'[data-offer="{site}"]').tap()


def expect_piece(page, piece, site):
    expect(page.locator(f'[data-piece="{piece}"][data-on="{site}"]')).to_have_count(1)

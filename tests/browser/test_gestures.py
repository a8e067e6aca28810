import re

import pytest
from playwright.sync_api import expect

from tools.driving import centre, come_to_rest, mark, ready_stage

from .looking import watched_page

expect.set_options(timeout=20_000)
AWKWARD = "<b>$x$![](y)"


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()


def body(page, *key):
    return centre(mark(page, *key).locator(".body"))


def fill(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.get_by_role("heading", level=1).click()


def test_drawing_adding_renaming_and_removing(page, open_scene):
    stage = open_scene("pages", "settle")
    links = page.get_by_role("textbox", name="Links")
    drag(
        page, centre(mark(page, "node", "3").get_by_test_id("link-handle")), body(page, "node", "0")
    )
    expect(links).to_have_value(re.compile("3 -> 2, 0"))
    come_to_rest(page)
    drag(page, body(page, "node", "1"), body(page, "node", "3"))
    expect(links).to_have_value(re.compile("1 -> 2, 3"))
    stage.locator("[data-panel=Web]").dblclick(position={"x": 30, "y": 60})
    expect(links).to_have_value(re.compile("\n4$"))
    mark(page, "node", "4").dblclick()
    page.keyboard.type("new page\n")
    expect(links).to_have_value(re.compile('"new page"$'))
    come_to_rest(page)
    mark(page, "node", "new page").click()
    stage.get_by_role("button", name="Remove").click()
    expect(links).not_to_have_value(re.compile("new page"))
    page.get_by_role("button", name="Undo").click()
    expect(links).to_have_value(re.compile("new page"))


@pytest.mark.slow
def test_a_click_right_after_a_gesture_does_not_take_it_back(page, open_scene):
    open_scene("pages", "settle")
    for pause in (0, 10, 20, 30, 45, 60):
        handle = centre(mark(page, "node", "3").get_by_test_id("link-handle"))
        other = body(page, "node", "1")
        drag(page, handle, body(page, "node", "0"))
        page.wait_for_timeout(pause)
        page.mouse.click(*other)
        expect(page.get_by_test_id("working")).to_be_visible()
        expect(mark(page, "link", "3", "0")).to_be_attached()
        page.get_by_role("button", name="Reset").click()
        expect(page.get_by_test_id("working")).to_be_hidden()
        come_to_rest(page)


def test_dragging_the_query_moves_both_sentences_before_it_is_let_go(page, open_scene):
    open_scene("masks", "weigh")
    weights = [mark(page, "text", "row", side, "4", "#3").locator("text") for side in "01"]
    x, y = body(page, "handle", "the query")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y + 80, steps=6)
    expect(weights[0]).not_to_have_text("0.40")
    expect(weights[1]).not_to_have_text("0.43")
    page.mouse.up()
    page.get_by_role("button", name="Undo").click()
    expect(weights[0]).to_have_text("0.40")


def test_a_start_can_be_dragged_or_nudged_by_key(page, open_scene):
    stage = open_scene("words", "meet")
    x, y = body(page, "start", "tea")
    drag(page, (x, y), (x + 60, y))
    expect(stage).not_to_contain_text("started 2.83 apart")
    page.get_by_role("button", name="Undo").click()
    expect(stage).to_contain_text("started 2.83 apart")
    mark(page, "start", "tea").focus()
    page.keyboard.press("Shift+ArrowLeft")
    expect(stage).not_to_contain_text("started 2.83 apart")


def test_a_cell_is_typed_into_or_dragged_and_the_rows_go_dark(page, open_scene):
    open_scene("saying", "table")
    expect(mark(page, "alike", "tea")).to_be_visible()
    mark(page, "table-cell", "coffee", "engine").click()
    page.keyboard.type("40\n")
    expect(mark(page, "alike", "tea")).to_be_hidden()
    x, y = body(page, "table-cell", "tea", "cup")
    drag(page, (x, y), (x - 30, y))
    expect(page.get_by_role("textbox", name="The table")).to_have_value(re.compile("tea: cup 5"))


def test_a_faulty_line_is_named_and_kept(page, open_scene):
    stage = open_scene("pages", "settle")
    fill(page, "Links", "0 -> 1\n1 ->")
    expect(stage.get_by_role("alert")).to_contain_text("Line 2")
    expect(page.get_by_role("textbox", name="Links")).to_have_value("0 -> 1\n1 ->")


def test_markup_in_a_name_stays_text_everywhere(page, open_scene):
    stage = open_scene("pages", "settle")
    fill(page, "Links", f"a -> {AWKWARD}\n{AWKWARD} -> a")
    expect(mark(page, "name", AWKWARD)).to_contain_text(AWKWARD)
    mark(page, "node", AWKWARD).click()
    expect(page.get_by_test_id("working")).to_contain_text(AWKWARD)
    page.get_by_text("Now the names").click()
    expect(page.locator(".ytick").filter(has_text=AWKWARD)).to_have_count(1)
    stage.get_by_role("button", name="Teleport here").click()
    expect(page.get_by_role("combobox").locator(":checked")).to_have_text(f"page {AWKWARD}")
    fill(page, "Links", f"{AWKWARD} ->")
    expect(stage.get_by_role("alert")).to_contain_text(AWKWARD)
    assert page.locator("img[src$=y]").count() == 0


@pytest.mark.slow
def test_wikispeedia_uploaded_as_it_is(page, open_scene, wikispeedia_links):
    stage = open_scene("pages", "real")
    file = {"name": "links.tsv", "mimeType": "text/plain", "buffer": wikispeedia_links}
    page.locator("input[type=file]").set_input_files(file)
    for score in ("0.009566", "0.006446", "0.006353"):
        expect(stage).to_contain_text(score)
    mark(page, "score-France/name").click()
    expect(stage).to_contain_text("Who gives France its score")
    page.get_by_role("button", name="Stop using this file").click()
    expect(stage).to_contain_text("Valjean")


@pytest.mark.slow
def test_a_book_trains_under_a_progress_bar_and_can_be_stopped(page, open_scene):
    stage = open_scene("words", "corpus")
    book = "\n".join(
        " ".join(f"w{(n * k * 7919) % 3001}" for k in range(1, 16)) for n in range(60_000)
    )
    page.locator("input[type=file]").set_input_files(
        {"name": "book.txt", "mimeType": "text/plain", "buffer": book.encode()}
    )
    expect(stage).to_contain_text("60,000 sentences", timeout=60_000)
    stage.get_by_role("button", name="Stop", exact=True).click()
    expect(stage).to_contain_text("Stopped at")
    stage.get_by_role("button", name="Start again").click()
    expect(stage).to_have_attribute("aria-busy", "true")
    page.get_by_role("button", name="Reset").click()
    expect(stage).to_contain_text("Invented sample text")


def test_a_click_on_a_cloud_opens_the_nearest_dot(page, open_scene):
    stage = open_scene("words", "table")
    cloud = stage.locator(".touch > .rounded").first
    x, y = cloud.evaluate(
        "(path) => { const { x, y } ="
        " path.getPointAtLength(0).matrixTransform(path.getScreenCTM()); return [x, y]; }"
    )
    page.mouse.click(x, y)
    expect(page.get_by_test_id("working")).to_contain_text("shifted PMI")


def test_several_playlists_are_dropped_asked_about_and_downloaded(page, open_scene):
    stage = open_scene("yours", "ask")
    files = [
        {
            "name": f"list{n}.m3u",
            "mimeType": "audio/x-mpegurl",
            "buffer": "".join(
                f"#EXTINF:1,Band - Song {n + m}\n{m}.mp3\n" for m in range(4)
            ).encode(),
        }
        for n in range(3)
    ]
    page.locator("input[type=file]").set_input_files(files)
    expect(stage).to_contain_text("6 songs")
    stage.get_by_role("button", name="Who is like whom?").click()
    come_to_rest(page)
    expect(stage).to_contain_text("Too little data")
    page.get_by_text("Hide the names").click()
    expect(stage).to_contain_text("Nearest to song 1")
    assert "Band" not in page.content() + stage.text_content()
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Vectors, as word2vec text").click()
    assert download.value.path().read_text(encoding="utf-8").startswith("6 8\nsong_")


def test_an_edit_goes_past_streamlit_and_through_it_when_declined(browser, server):
    with watched_page(browser, reduced_motion="reduce") as page:
        sent = []
        page.on(
            "websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame))
        )
        page.goto(server.link("pages", "settle"))
        come_to_rest(page)
        undo = page.get_by_role("button", name="Undo")
        with page.expect_response("**/answer") as answered:
            page.locator(".suggestions button").first.click()
        assert answered.value.json()["picture"]
        expect(page).to_have_url(re.compile("edits="))
        # Streamlit now hands the stage the answer that it last carried.
        page.get_by_test_id("stMainMenu").click()
        page.get_by_role("menuitemradio", name="Dark").click()
        expect(page.locator("html")).to_have_attribute("data-scheme", "dark")
        page.keyboard.press("Escape")
        expect(page).to_have_url(re.compile("edits="))
        page.route("**/answer", lambda route: route.fulfill(status=204))
        undo.click()
        expect(page).not_to_have_url(re.compile("edits="))
        assert any(b'"undo' in frame for frame in sent)


def test_a_lab_keeps_its_controls_when_the_lesson_that_was_left_is_drawn_again(browser, server):
    with watched_page(browser, reduced_motion="reduce") as page:
        for _ in range(3):  # Streamlit does so only at times
            page.goto(f"{server.url}/glossary")
            page.get_by_role("link", name="Taught in Pages").first.click()
            ready_stage(page)
            page.locator(".labs a").first.click()
            expect(page.locator("article.lesson")).to_have_count(0)
            come_to_rest(page)
            expect(page.get_by_role("button", name="Undo")).to_be_visible()


def test_a_page_gets_its_modules_in_one_request_and_trains_without_streamlit(browser, server):
    with watched_page(browser, reduced_motion="reduce") as page:
        asked, sent = [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))
        page.goto(server.link("masks", "few"))
        come_to_rest(page)
        ours = [url for url in asked if re.fullmatch(r"http\S+/stage-\w+/\S+\.js", url)]
        assert [url.rpartition("/")[2] for url in ours] == ["together.js"]
        page.get_by_role("button", name="New seed").click()
        expect(page).to_have_url(re.compile("edits="))
        come_to_rest(page)
        assert sent and not any(b'"seed' in frame or b'"poll' in frame for frame in sent)

"""All four roles, in Chromium, from an uploaded PDF to a download."""

import io
import json
import zipfile

import httpx
from playwright.sync_api import expect
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

from tests.factories import LEASE, PASSWORD, SIMPLE_LEASE
from tests.remote_crowd import PASSING
from tests.stack import wait_for

HARMFUL = SIMPLE_LEASE[2].replace("21 days", "12 days")


def lease_pdf():
    styles, file = getSampleStyleSheet(), io.BytesIO()
    text = [Paragraph("House Rules", styles["Title"]), Paragraph(" ".join(LEASE), styles["Normal"])]
    SimpleDocTemplate(file, title="House Rules").build(text)
    return {"name": "house-rules.pdf", "mimeType": "application/pdf", "buffer": file.getvalue()}


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def sign_up(page, address, email):
    page.goto(address)
    page.get_by_label("Name").fill("Town Library")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    page.locator("main button").click()


def contribute(page, site):
    sign_up(page, f"{site.url}/sign-up/", "contributor@example.org")
    follow(page, "Add a document")
    page.locator("[type=file]").set_input_files(lease_pdf())
    page.get_by_label("Licence").select_option("CC0-1.0")
    press(page, "Upload and preview")
    expect(page.get_by_role("textbox", name="Line 3")).to_have_value(LEASE[1], timeout=60_000)
    press(page, "Submit")


def publish_and_invite(page, site):
    sign_up(page, site.setup_link, "admin@example.org")
    follow(page, "Moderation")
    follow(page, "House Rules")
    press(page, "Publish")
    follow(page, "Campaigns")
    follow(page, "New campaign")
    page.get_by_label("Name", exact=True).fill("House rules")
    page.get_by_label("House Rules").check()
    page.get_by_label("Target reading level").fill("3")
    page.get_by_text("More settings").click()
    page.get_by_label("Hold answers that come too fast").uncheck()
    press(page, "Create the draft")
    page.get_by_label("I have read the preview").check()
    press(page, "Launch the campaign")
    page.get_by_label("Names or email addresses").fill("Front desk")
    press(page, "Make links")
    return page.locator(".invitation").inner_text()


def train_and_work(page, link):
    page.goto(link)
    page.get_by_label("I have read this").check()
    press(page, "Go on")
    follow(page, "Go to the tests")
    for number, answer in enumerate(PASSING, 1):
        expect(page.get_by_role("heading", name=f"Test {number} of 4")).to_be_visible()
        if "text" in answer:
            page.get_by_label("Your simple version").fill(answer["text"])
        else:
            page.get_by_label("already simple").check()
        press(page, "Check my answer")
    press(page, "Start a HIT")
    expect(page.get_by_role("heading", name="Make each line simple")).to_be_visible()
    page.wait_for_load_state()

    boxes, texts = page.get_by_label("Your simple version"), [*SIMPLE_LEASE]
    texts[2] = HARMFUL
    page.get_by_label("Any comment").fill("Pasted words")
    for keys in ("Control+a", "Control+x"):
        page.keyboard.press(keys)
    boxes.first.press("Control+v")
    expect(page.get_by_text("Paste is off")).to_be_visible()
    expect(boxes.first).to_have_value("")
    for number, text in enumerate(texts):
        boxes.nth(number).fill(text)
        page.get_by_label("Very sure").nth(number).check()
    expect(page.locator(".live .warning", has_text="12")).to_be_visible()

    page.reload()
    expect(boxes.nth(3)).to_have_value(texts[3])
    press(page, "Send and stop")
    expect(page.get_by_text("A fact may have changed")).to_be_visible()
    press(page, "Send and stop")
    expect(page.get_by_text("We have saved your answers")).to_be_visible()


def get_token(page, site):
    page.goto(site.url)
    follow(page, "Get the data")
    follow(page, "Ask for access")
    page.locator("[name=name]").fill("Reading Lab")
    page.locator("[name=intended_use]").fill("Training a simplifier for leases.")
    page.locator("main form button").click()
    return page.locator("#token").inner_text()


def go_round(site, browser, page):
    def visitor():
        return browser.new_context().new_page()

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 360, "height": 740})
    contribute(visitor(), site)
    train_and_work(page, publish_and_invite(visitor(), site))
    headers = {"Authorization": f"Token {get_token(visitor(), site)}"}

    def download(file):
        return httpx.get(f"{site.url}/api/v1/exports/{file}", headers=headers, timeout=60).content

    def rows(file):
        return [json.loads(row) for row in download(file).splitlines()]

    pairs = wait_for(lambda: rows("pairs.jsonl"))
    assert [(pair["line"], pair["original"], pair["simplified"]) for pair in pairs] == [
        (number + 2, LEASE[number], SIMPLE_LEASE[number]) for number in (0, 1, 3)
    ]
    held = [(a["answer"], a["findings"]) for a in rows("answers.jsonl") if a["verdict"] == "held"]
    assert held == [(HARMFUL, ["changed_number"])]
    aligned = zipfile.ZipFile(io.BytesIO(download("pairs.zip")))
    texts = [aligned.read(name).decode().splitlines() for name in aligned.namelist()]
    assert [pair["original"] for pair in pairs] in texts
    assert [pair["simplified"] for pair in pairs] in texts
    assert wait_for(lambda: rows("documents.jsonl")[0]["flesch_kincaid"]) > 8
    assert all(url.startswith(site.url) for url in requests)

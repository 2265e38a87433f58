"""The site ships its QR code reader, which works offline and is loaded only to scan."""

from kit.camera import Camera, film_of_texts
from kit.site import SUB_PATH, FileServer, opened, visit

_SCAN = """async () => {
    const icon = document.querySelector("link[rel=icon]").href;
    const { Camera } = await import(new URL("codes/camera.js", icon));
    const video = Object.assign(document.createElement("video"), { muted: true });
    document.body.append(video);
    return new Promise((resolve, failed) => {
        const saw = (texts) => texts.length && resolve(texts);
        new Camera(video, "user", { saw, failed, started() {} }).start();
    });
}"""


def test_the_reader_works_with_the_file_server_gone(site, context):
    camera = Camera(context)
    with FileServer(site) as files:
        tab, pages = opened(context, files.url)
    visit(tab, "/host")
    assert not any(it.url.endswith("/reader.js") for it in tab.workers)
    camera.show(film_of_texts("results=abc"))
    assert pages.evaluate(_SCAN) == ["results=abc"]


def test_the_readers_licences_are_shipped(site):
    licences = (site / SUB_PATH / "licences.txt").read_text("utf-8")
    reader = licences[licences.index("zxing-wasm") :]
    for words in ("MIT License", "zxing-cpp", "Apache License", "libzueci"):
        assert words in reader

"""Fake speech voices for a page. As in WebKit, they speak only after a tap has made them speak."""

import json

_LIKE_AN_IPAD = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
let isUnlocked = false;
speechSynthesis.getVoices = () => VOICES;
Object.defineProperty(speechSynthesis, "pending", { value: true });
window.brokenOff = [];
speechSynthesis.cancel = () => brokenOff.push(spoken[spoken.length - 1]);
speechSynthesis.speak = (words) => {
    isUnlocked ||= ["click", "keydown"].includes(window.event?.type);
    if (isUnlocked && words.text) spoken.push(`${words.voice?.name} ${words.text}`);
};
"""


def with_voices(*languages, online=()):
    """A script for the page. `spoken` then lists what was said, each after its voice's language."""
    voices = [
        {"name": it, "lang": it, "localService": it not in online} for it in (*online, *languages)
    ]
    return _LIKE_AN_IPAD.replace("VOICES", json.dumps(voices))

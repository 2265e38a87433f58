// The keys that move a presentation on and back: those that a clicker sends, and the space bar.

export const NEXT_KEYS = ["PageDown", "ArrowRight", "ArrowDown", " "];
export const BACK_KEYS = ["PageUp", "ArrowLeft", "ArrowUp"];

// A double tap counts once, whatever has come under the finger meanwhile, and so does a key that is held down.

const PAUSE = 500; // milliseconds
const FINGER = 30; // pixels
const REPEATABLE = ["undo", "redo"]; // tapping these fast is meant

let last = null; // the last tap on a button

function isStray(event) {
  if (!last || event.timeStamp - last.timeStamp > PAUSE) return false;
  const meant = event.target === last.target && REPEATABLE.includes(event.target.id);
  return !meant && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < FINGER;
}

function onClick(event) {
  if (event.detail === 0) return; // it came from the keyboard
  if (isStray(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = event.target.closest("button") && event;
  }
}

export function ignoreStrayTaps() {
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}

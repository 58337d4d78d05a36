// Runs before the first paint, so that what needs JavaScript, and what stands in for it, never flickers.
document.documentElement.classList.add("js");

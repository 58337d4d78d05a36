// The Clipboard API needs HTTPS, which a server on the local network lacks.
document.querySelector("#copy").addEventListener("click", ({ target }) => {
  document.querySelector("#address").select();
  if (document.execCommand("copy")) target.textContent = "Copied";
});

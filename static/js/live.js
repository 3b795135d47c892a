// Keeps #live up to date for as long as the server marks it busy.

const PAUSE_MS = 600;

while (document.querySelector("#live[data-busy]")) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) continue;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [current, fresh] = [document, page].map((root) => root.getElementById("live"));
  if (page.body.dataset.owner !== document.body.dataset.owner) {
    // A reload would discard what has been typed, which a submitted form keeps.
    const textContent = "This has stopped updating, because your session has ended. Reload to sign in.";
    current.replaceWith(Object.assign(document.createElement("p"), { className: "notice warning", textContent }));
  } else if (response.redirected || !fresh) {
    location.reload(); // The wait is over, and the page is another.
    break;
  } else current.replaceWith(fresh);
}

// Takes what is shared to the installed app, and has a page to show when the server cannot be reached.
// It keeps no answers, and a shared screenshot only until the first page has taken it.

const OFFLINE = ["/offline", "/static/base.css"];

async function keepShared(request) {
  const file = (await request.formData()).get("image");
  if (file) await (await caches.open("shared")).put("/shared", new Response(file));
  return Response.redirect("/", 303);
}

function fetchOr(request, kept) {
  return fetch(request).catch(async () => (await caches.match(kept)) ?? Response.error());
}

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open("offline").then((cache) => cache.addAll(OFFLINE)));
  self.skipWaiting();
});

self.addEventListener("activate", (event) => event.waitUntil(clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method === "POST") {
    // Another site's form could post here too, and it is no share.
    if (path === "/share" && !/^https?:/.test(request.referrer)) event.respondWith(keepShared(request));
  } else if (request.mode === "navigate") event.respondWith(fetchOr(request, "/offline"));
  else if (OFFLINE.includes(path)) event.respondWith(fetchOr(request, path));
});

// Start a page's module, on whatever host, or say why not. hooks/runtime.py puts this in the page.
// It is a classic script because a browser runs one of any type, and a module only of JavaScript's.

// The server's response, or an error that names the cause.
async function download(url) {
  const file = url.href.slice(url.href.lastIndexOf("assets/"));
  const response = await fetch(url).catch(() => {
    throw new Error(`${file} could not be loaded. Check the connection, and try again.`);
  });
  const isPage = response.headers.get("Content-Type")?.includes("html") && /^\s*</.test(await response.clone().text());
  if (response.ok && !isPage) return response;
  const answer = response.ok ? "a web page" : `error ${response.status}`;
  const suffix = file.split(".").pop();
  throw new Error(`The server sends ${answer} in place of ${file}. It must hold the whole site, and serve .${suffix} files.`);
}

const moduleUrls = new Map();

// An address from which the browser will take a module: its own, or that of a copy with the right type.
function moduleUrl(url) {
  if (!moduleUrls.has(url.href)) {
    const found = download(url).then((response) =>
      /(java|ecma)script/.test(response.headers.get("Content-Type")) ? url.href : copyOfModule(url, response),
    );
    moduleUrls.set(url.href, found);
    found.catch(() => moduleUrls.delete(url.href)); // so that trying again can work
  }
  return moduleUrls.get(url.href);
}

// A copy has no folder, so each address in it is written in full.
async function copyOfModule(url, response) {
  let code = (await response.text()).replaceAll("import.meta.url", JSON.stringify(url.href));
  for (const [line, start, path] of code.matchAll(/^(import .*)"(\..+)";/gm)) {
    code = code.replace(line, `${start}"${await moduleUrl(new URL(path, url))}";`);
  }
  return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}

async function startModule(url) {
  const notices = document.querySelectorAll(".not-live");
  try {
    if (location.protocol === "file:") {
      // From a folder, a browser loads neither modules nor WebAssembly.
      throw new Error("Start “python -m http.server” in the site's folder, and open localhost:8000.");
    }
    await import(await moduleUrl(url));
  } catch (error) {
    for (const notice of notices) notice.textContent = `Python cannot run in this page. ${error.message}`;
    document.documentElement.classList.remove("may-be-live");
  }
}

document.documentElement.classList.add("may-be-live");
{
  const url = new URL(document.currentScript.dataset.module, location);
  addEventListener("DOMContentLoaded", () => startModule(url));
}

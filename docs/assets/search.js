// Spell a query as the index does (hooks/search_text.py), on its way to the theme's search worker.
{
  const QUERY = 2; // the type of the theme's message
  // The search matches the start of a word, so a stem finds both the singular and the plural.
  const stem = (word) => word.replace(/^([a-z]{3,}?)(ies|y|(?<=ss|x|ch|sh)es|(?<![sui])s)$/i, "$1");
  const respell = (word) => (word.startsWith("--") ? word.replaceAll("-", "\u2011") : stem(word));

  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    const isQuery = message?.type === QUERY && typeof message.data === "string";
    post.call(this, isQuery ? { ...message, data: message.data.replace(/\S+/g, respell) } : message, ...rest);
  };
}

// The site's exercises by name, each as { number, title, href }. hooks/live_cells.py lists them.
export const SITE = new URL("../../", import.meta.url);
export const exercises = await (await download(new URL("exercises.json", import.meta.url))).json();

for (const exercise of Object.values(exercises)) exercise.href = new URL(exercise.href, SITE).href;

// A spreadsheet would run text that starts like a formula.
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// `fields` maps each heading to the function that gives a row's value.
function downloadCsv(name, fields, rows) {
  const getters = Object.values(fields);
  const lines = [Object.keys(fields), ...rows.map((row) => getters.map((get) => get(row)))];
  const text = lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("");
  // Without the byte order mark, Excel garbles accents.
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  const mark = document.querySelector(".simulated") ? "-simulated" : "";
  html("a", { href, download: `distrocast-${name}-${presentDay}${mark}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

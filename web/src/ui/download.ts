/** Offers text as a file. The browser makes the name safe for the system. */
export function download(name: string, text: string): void {
  const link = document.createElement("a");
  [link.download, link.href] = [name, URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }))];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function chooseFiles(accept: string, multiple: boolean, then: (files: File[]) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  input.addEventListener("change", () => input.files?.length && then([...input.files]));
  input.click();
}

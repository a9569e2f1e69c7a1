// The build gives esbuild the wasm module under this name, and esbuild puts its bytes in the script.
declare module "page.wasm.lzma" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

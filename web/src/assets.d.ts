// What build.ts makes of the files that are imported whole.

declare module "*.xz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

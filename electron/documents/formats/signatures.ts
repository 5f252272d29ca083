const PICTURE = /^(\x89PNG|\xFF\xD8\xFF|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4})/s;

export const isPicture = (bytes: Uint8Array): boolean =>
  PICTURE.test(Buffer.from(bytes.subarray(0, 16)).toString('latin1'));

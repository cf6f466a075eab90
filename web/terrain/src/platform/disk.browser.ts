export const readDisk = undefined;

/** Nothing when the bytes are not gzip, or unpack to more than `mostBytes`. */
export async function gunzip(packed: Uint8Array<ArrayBuffer>, mostBytes: number): Promise<Uint8Array | undefined> {
    let size = 0;
    const limit = new TransformStream<Uint8Array, Uint8Array>({
        transform(piece, out) {
            size += piece.length;
            if (size > mostBytes) {
                throw new RangeError();
            }
            out.enqueue(piece);
        },
    });
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip')).pipeThrough(limit);
    return new Response(stream).arrayBuffer().then(
        (buffer) => new Uint8Array(buffer),
        () => undefined,
    );
}

/** What the renderer does to its canvas, and to the page around it. */

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

const LONGEST_SIDE = 8192;
/** KARST_MAX_PIXELS_WITH_LAKES, less what rounding the sides may add. */
const MOST_PIXELS = 8192 * 4094;
const NOTICE_CLASS = 'karst-notice';

/** Gives the canvas a pixel for each of the screen's that it covers. */
export function fitCanvas(canvas: Canvas, pixelRatio: number): void {
    if (!('clientWidth' in canvas) || canvas.clientWidth === 0 || canvas.clientHeight === 0) {
        return;
    }
    const {clientWidth, clientHeight} = canvas;
    const ratio = Math.min(
        pixelRatio,
        LONGEST_SIDE / Math.max(clientWidth, clientHeight),
        Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)),
    );
    const width = Math.max(Math.round(clientWidth * ratio), 1);
    const height = Math.max(Math.round(clientHeight * ratio), 1);
    if (canvas.width !== width || canvas.height !== height) {
        canvas.width = width;
        canvas.height = height;
        // With no size in CSS it would grow with its pixels, frame after frame.
        if (canvas.clientWidth !== clientWidth) {
            canvas.style.width = `${clientWidth}px`;
        }
        if (canvas.clientHeight !== clientHeight) {
            canvas.style.height = `${clientHeight}px`;
        }
    }
}

/** Puts text before the canvas, which stays free for another kind of context. */
export function showNotice(canvas: Canvas, text: string): void {
    if ('before' in canvas && canvas.previousElementSibling?.className !== NOTICE_CLASS) {
        const notice = Object.assign(document.createElement('p'), {className: NOTICE_CLASS, role: 'alert'});
        notice.textContent = `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
        canvas.before(notice);
    }
}

/** What the renderer does to its canvas, and to the page around it. */

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

const MOST_PIXELS = 8192;
const NOTICE_CLASS = 'karst-notice';

/** Gives the canvas a pixel for each of the screen's that it covers. */
export function fitCanvas(canvas: Canvas, pixelRatio: number): void {
    if (!('clientWidth' in canvas) || canvas.clientWidth === 0 || canvas.clientHeight === 0) {
        return;
    }
    const {clientWidth, clientHeight} = canvas;
    const ratio = Math.min(pixelRatio, MOST_PIXELS / Math.max(clientWidth, clientHeight));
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

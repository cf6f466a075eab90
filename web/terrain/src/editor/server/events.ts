/** The server's events. A browser allows six connections to a server, so one tab listens and tells the others. */

export interface ProjectProblem {
    readonly severity: 'error' | 'warning';
    readonly code: string;
    readonly message: string;
    readonly file: string;
    readonly line?: number;
    readonly pointer?: string;
}

export interface ServerState {
    readonly isConnected: boolean;
    readonly problems: readonly ProjectProblem[];
}

export interface Listener {
    onState(state: ServerState): void;
    onAssetChange(address: string): void;
}

type News = {state: ServerState} | {address: string} | 'hello';

export function listen(listener: Listener): void {
    const url = new URL('../events', location.href).href;
    const channel = new BroadcastChannel(url);
    let ownState: ServerState | undefined;
    const hear = (news: News) => {
        if (news !== 'hello') {
            if ('state' in news) {
                listener.onState(news.state);
            } else {
                listener.onAssetChange(news.address);
            }
        } else if (ownState) {
            channel.postMessage({state: ownState});
        }
    };
    const tell = (news: News) => {
        channel.postMessage(news);
        hear(news);
    };
    const tellState = (isConnected: boolean, problems: readonly ProjectProblem[] = []) => {
        tell({state: (ownState = {isConnected, problems})});
    };
    const connect = () => {
        const events = new EventSource(url);
        events.addEventListener('open', tellState.bind(null, true, []));
        events.addEventListener('karst:errors-cleared', tellState.bind(null, true, []));
        events.addEventListener('ignifx:asset-changed', ({data}: MessageEvent<string>) => {
            tell({address: (JSON.parse(data) as {address: string}).address});
        });
        events.addEventListener('error', (event) => {
            const {data} = event as Partial<MessageEvent<string>>;
            tellState(data !== undefined, data ? (JSON.parse(data) as ServerState).problems : []);
        });
    };
    channel.addEventListener('message', ({data}: MessageEvent<News>) => {
        hear(data);
    });
    channel.postMessage('hello');
    // The lock is held until this tab closes, and then goes to the next.
    void navigator.locks.request(url, () => {
        tellState(false);
        connect();
        return new Promise(() => undefined);
    });
}

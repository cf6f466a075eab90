/** The project that the server has: its terrains, the one that is open, and its problems. */
import {computed, signal} from '@preact/signals';
import {KarstError, messageOf} from '../../error.js';
import type {Schema} from '../text/schema.js';
import {isDocument, isSculptFile, sculptAddressOf} from '../server/addresses.js';
import {listen, type ProjectProblem, type ServerState} from '../server/events.js';
import {fetchManifest, fetchSchema, ServerAway, writeAsset} from '../server/requests.js';
import {Session} from './session.js';

export interface ListedProblem {
    readonly severity: 'error' | 'warning';
    readonly text: string;
    /** Within the open document. */
    readonly pointer?: string;
}

function addressInUrl(): string | null {
    return new URLSearchParams(location.hash.slice(1)).get('terrain');
}

export class Project {
    /** Of all assets; undefined until the server has answered. */
    readonly addresses = signal<readonly string[] | undefined>(undefined);
    readonly terrains = computed(() => this.addresses.value?.filter(isDocument) ?? []);
    readonly schema = signal<Schema | undefined>(undefined);
    readonly session = signal<Session | undefined>(undefined);
    /** The last thing that went wrong with a tool or the renderer. */
    readonly mishap = signal('');
    readonly problems = computed(() => this.#gatherProblems());
    readonly #server = signal<ServerState | undefined>(undefined);
    /** A new document, to open once the server lists it. */
    #created: string | undefined;

    constructor(readonly canvas: HTMLCanvasElement) {
        listen({
            onState: (state) => {
                const isBack = state.isConnected && !this.#server.value?.isConnected;
                this.#server.value = state;
                if (isBack) {
                    this.session.value?.refresh();
                    this.session.value?.reload();
                    void this.#list();
                }
            },
            onAssetChange: this.#follow.bind(this),
        });
        addEventListener('hashchange', () => {
            this.open(addressInUrl() ?? this.terrains.value[0]);
        });
        addEventListener('beforeunload', (event) => {
            if (this.session.value?.isSaved.value === false) {
                event.preventDefault();
            }
        });
    }

    /** The address goes into the URL, so that no other file ever takes its place. */
    open(address: string | undefined): void {
        const old = this.session.value;
        if (
            address &&
            address !== old?.address &&
            (!old || old.isSaved.value || confirm(`Changes to ${old.address} are not saved. Leave them?`))
        ) {
            old?.close();
            this.mishap.value = '';
            this.session.value = new Session(address, this.canvas);
        }
        const terrain = this.session.value?.address;
        history.replaceState(null, '', terrain ? `#${new URLSearchParams({terrain}).toString()}` : '');
    }

    async create(name: string, text: string): Promise<void> {
        const address = `${name}.terrain.json`;
        if (!(await writeAsset(address, new TextEncoder().encode(text), undefined))) {
            throw new Error(`There is a ${address} already.`);
        }
        this.#created = address;
        await this.#list();
    }

    #follow(address: string): void {
        const session = this.session.value;
        void this.#list();
        if (session && [session.address, sculptAddressOf(session.address)].includes(address)) {
            session.refresh(address);
        } else if (!isDocument(address) && !isSculptFile(address)) {
            session?.reload(address);
        }
    }

    async #list(): Promise<void> {
        try {
            this.addresses.value = (await fetchManifest()).entries.map(({address}) => address);
            this.schema.value ??= (await fetchSchema()) as Schema;
            const created = this.terrains.value.find((address) => address === this.#created);
            this.#created = created ? undefined : this.#created;
            this.open(created ?? this.session.value?.address ?? addressInUrl() ?? this.terrains.value[0]);
        } catch (thrown) {
            this.mishap.value = thrown instanceof ServerAway ? '' : messageOf(thrown);
        }
    }

    #gatherProblems(): ListedProblem[] {
        const session = this.session.value;
        const failures = [session?.loadFailure.value, session?.saveFailure.value].filter(
            (thrown) => thrown !== undefined,
        );
        if (
            this.addresses.value &&
            (!this.#server.value?.isConnected || failures.some((thrown) => thrown instanceof ServerAway))
        ) {
            return [{severity: 'error', text: new ServerAway().message}];
        }
        const own = (severity: ListedProblem['severity'], thrown: unknown) => ({
            severity,
            text: messageOf(thrown),
            ...(thrown instanceof KarstError && {pointer: thrown.pointer}),
        });
        // The page's own load tells of the open document, whose unsaved text it knows too, and of the file that it failed at.
        const told = failures.flatMap((thrown) => [session?.address, thrown instanceof KarstError && thrown.file]);
        const isOthers = ({file}: ProjectProblem) =>
            !told.some((name) => name && `/${file.replaceAll('\\', '/')}`.endsWith(`/${name}`));
        const all = [
            ...[...failures, ...(this.mishap.value ? [this.mishap.value] : [])].map(own.bind(null, 'error')),
            ...(this.#server.value?.problems ?? [])
                .filter((problem) => problem.severity === 'error' && isOthers(problem))
                .map((problem) => ({
                    severity: problem.severity,
                    text: new KarstError(problem.code, problem.message, problem).message,
                })),
            ...(session?.warnings.value ?? []).map(own.bind(null, 'warning')),
        ];
        return all.filter(({text}, i) => all.findIndex((other) => other.text === text) === i);
    }
}

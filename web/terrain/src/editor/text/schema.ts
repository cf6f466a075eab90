import type {Json} from './json.js';

/** The members of the document's JSON Schema that the editor reads. */
export interface Schema {
    readonly type?: string | readonly string[];
    readonly description?: string;
    readonly default?: Json;
    readonly const?: Json;
    readonly enum?: readonly Json[];
    readonly examples?: readonly string[];
    readonly deprecated?: boolean;
    readonly minimum?: number;
    readonly exclusiveMinimum?: number;
    readonly maximum?: number;
    readonly minItems?: number;
    readonly maxItems?: number;
    readonly items?: Schema;
    readonly properties?: Readonly<Record<string, Schema>>;
    readonly required?: readonly string[];
}

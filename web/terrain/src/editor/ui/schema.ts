/** What the panels read of the document's JSON Schema, and the first values of what they add. */
import {listAt, valueAt, type Json, type JsonRecord} from '../text/json.js';
import type {Schema} from '../text/schema.js';
import {capitalised} from '../tools/items.js';

export function allows(schema: Schema | undefined, type: string): boolean {
    return [schema?.type].flat().includes(type);
}

export const isNumeric = (schema: Schema | undefined): boolean => allows(schema, 'number') || allows(schema, 'integer');
export const isGroup = (schema: Schema): boolean => schema.type === 'object' && schema.properties !== undefined;
export const isGroupList = ({items}: Schema): boolean => items !== undefined && isGroup(items);

/** "splatRules" is "Splat rules". */
export function titleOf(key: string): string {
    return capitalised(key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

/** With only the members that it must have. */
export function starterFor(schema: Schema, document: JsonRecord, key: string): Json {
    if (key === 'scatter') {
        return {mesh: 'pine', density: 0.01, spacing: 4, slope: [0, 40]}; // The default density is that of grass.
    }
    if (key === 'layer' || key === 'name') {
        return key === 'name'
            ? `layer ${listAt(document, 'layers').length + 1}`
            : (valueAt(document, ['layers', 0, 'name']) ?? '');
    }
    if (isGroup(schema)) {
        const member = (name: string) => [name, starterFor(schema.properties?.[name] ?? {}, document, name)] as const;
        return Object.fromEntries((schema.required ?? []).map(member));
    }
    if (isNumeric(schema)) {
        return schema.default ?? Math.min(key === 'radius' ? 300 : 10, schema.maximum ?? Infinity);
    }
    return schema.default ?? (allows(schema, 'array') ? Array.from({length: schema.minItems ?? 0}, () => 0) : '');
}

/** The inputs for single values. Each reports a value when the user has finished with it, and `undefined` for none. */
import {useSignal} from '@preact/signals';
import type {JSX} from 'preact';
import {isList, isObject, numberOr, parseDocument, type Json} from '../text/json.js';
import {printOnOneLine} from '../text/print.js';
import type {Schema} from '../text/schema.js';
import {textOf} from '../tools/items.js';
import {allows, isNumeric} from './schema.js';

export interface ControlProps {
    readonly id: string;
    readonly label: string;
    readonly schema: Schema;
    readonly value: Json | undefined;
    readonly suggestions: readonly string[];
    readonly onChange: (value: Json | undefined) => void;
}

/** A range that is wider than this is no use on a slider. */
const WIDEST_SLIDER = 360;

/** What is being typed stays, whatever else is drawn again meanwhile. Escape drops it. */
function Typed({
    text,
    onText,
    ...rest
}: {text: string; onText: (text: string) => void} & Record<string, unknown>): JSX.Element {
    const typed = useSignal<string | undefined>(undefined);
    const finish = () => {
        if (typed.value !== undefined) {
            onText(typed.value.trim());
        }
        typed.value = undefined;
    };
    return (
        <input
            {...rest}
            onKeyDown={({key}) => (typed.value = key === 'Escape' ? undefined : typed.value)}
            value={typed.value ?? text}
            onInput={({currentTarget}) => (typed.value = currentTarget.value)}
            onChange={finish}
            onBlur={finish}
        />
    );
}

/** What is no number is passed on as text, and the document's reader then says what is wrong. */
function readNumber(text: string): Json | undefined {
    const number = Number(text.replace(/^(-?\d+),(\d{1,2})$/, '$1.$2'));
    return text === '' ? undefined : Number.isFinite(number) ? number : text;
}

const show = (value: Json | undefined): string =>
    value === undefined || value === null ? '' : textOf(value, JSON.stringify(value));

function NumberControl({id, label, schema, value, onChange}: ControlProps): JSX.Element {
    const sliding = useSignal<number | undefined>(undefined);
    const [low, high] = [schema.minimum ?? schema.exclusiveMinimum ?? -Infinity, schema.maximum ?? Infinity];
    const step = allows(schema, 'integer') || high - low > 20 ? 1 : high - low > 4 ? 0.1 : 0.01;
    return (
        <>
            {high - low <= WIDEST_SLIDER && (
                <input
                    type="range"
                    aria-label={`${label}, as a slider`}
                    tabIndex={-1}
                    min={schema.minimum ?? low + step}
                    max={high}
                    step={step}
                    value={sliding.value ?? numberOr(value, numberOr(schema.default, low))}
                    onInput={({currentTarget}) => (sliding.value = currentTarget.valueAsNumber)}
                    onChange={({currentTarget}) => {
                        sliding.value = undefined;
                        onChange(currentTarget.valueAsNumber);
                    }}
                />
            )}
            <Typed
                id={id}
                class="number"
                inputMode="decimal"
                placeholder={show(schema.default) || 'auto'}
                text={show(sliding.value ?? value)}
                onText={(text) => {
                    onChange(readNumber(text));
                }}
            />
        </>
    );
}

function TupleControl({id, label, schema, value, onChange}: ControlProps): JSX.Element {
    const hasOpenEnds = allows(schema.items, 'null');
    const parts = isList(value) ? value : Array.from({length: schema.minItems ?? 2}, () => null);
    const setPart = (index: number, text: string) => {
        const next = parts.map((part, i) => (i === index ? (readNumber(text) ?? null) : part));
        onChange(
            next.every((part) => part === null) ? undefined : next.map((part) => part ?? (hasOpenEnds ? null : 0)),
        );
    };
    return (
        <>
            {parts.map((part, i) => (
                <Typed
                    id={i === 0 ? id : undefined}
                    aria-label={i > 0 ? `${label} ${i + 1}` : undefined}
                    inputMode="decimal"
                    placeholder={hasOpenEnds ? ['from', 'to'][i] : ''}
                    text={show(part)}
                    onText={setPart.bind(null, i)}
                />
            ))}
        </>
    );
}

function ColorControl({id, value, onChange}: ControlProps): JSX.Element {
    const channels = isObject(value) ? [value.r, value.g, value.b] : isList(value) ? value : [];
    const byteOf = (i: number) => Math.round(255 * Math.min(numberOr(channels[i], 1), 1));
    const hex = `#${[0, 1, 2].map((i) => byteOf(i).toString(16).padStart(2, '0')).join('')}`;
    const choose = (chosen: string) => {
        const [r = 0, g = 0, b = 0] = [1, 3, 5].map(
            (i) => Math.round(parseInt(chosen.slice(i, i + 2), 16) / 2.55) / 100,
        );
        onChange(isObject(value) ? {...value, r, g, b} : [r, g, b, ...channels.slice(3).map((alpha) => alpha ?? 1)]);
    };
    return (
        <input
            id={id}
            type="color"
            value={hex}
            onChange={({currentTarget}) => {
                choose(currentTarget.value);
            }}
        />
    );
}

function ChoiceControl({id, schema, value, onChange}: ControlProps): JSX.Element {
    const options = schema.enum ?? [];
    return (
        <select
            id={id}
            onChange={({currentTarget}) => {
                onChange(options[Number(currentTarget.value)]);
            }}
        >
            {schema.default === undefined && (
                <option value={-1} selected={value === undefined}>
                    auto
                </option>
            )}
            {options.map((option, i) => (
                <option value={i} selected={option === (value ?? schema.default)}>
                    {show(option)}
                </option>
            ))}
        </select>
    );
}

/** For text, for a list of names with commas between them, and as JSON for all else. */
function TextControl({id, schema, value, suggestions, onChange}: ControlProps): JSX.Element {
    const isText = allows(schema, 'string') && (value === undefined || typeof value === 'string');
    const isNames =
        schema.items?.type === 'string' && (value === undefined || (isList(value) && !show(value).includes(', ')));
    const text =
        isText || value === undefined
            ? show(value)
            : isNames && isList(value)
              ? value.map(show).join(', ')
              : printOnOneLine({value});
    const read = (typed: string) => {
        if (isText) {
            return isNumeric(schema) ? readNumber(typed) : typed;
        }
        return isNames
            ? typed
                  .split(',')
                  .map((name) => name.trim())
                  .filter(Boolean)
            : (parseDocument(`{"value": ${typed}}`)?.value ?? typed);
    };
    return (
        <>
            <Typed
                id={id}
                list={`${id}-list`}
                spellcheck={false}
                placeholder={show(schema.default)}
                text={text}
                onText={(typed) => {
                    onChange(typed ? read(typed) : undefined);
                }}
            />
            <datalist id={`${id}-list`}>
                {suggestions.map((name) => (
                    <option value={name} />
                ))}
            </datalist>
        </>
    );
}

export function Control(props: ControlProps): JSX.Element {
    const {id, schema, value, onChange} = props;
    if (schema.enum) {
        return <ChoiceControl {...props} />;
    }
    // A checkbox could not show that Karst chooses.
    if (schema.type === 'boolean' && schema.default === undefined) {
        return <ChoiceControl {...props} schema={{...schema, enum: [true, false]}} />;
    }
    if (allows(schema, 'boolean') && !isList(value)) {
        return (
            <input
                id={id}
                type="checkbox"
                checked={(value ?? schema.default) === true}
                onChange={({currentTarget}) => {
                    onChange(currentTarget.checked);
                }}
            />
        );
    }
    if (schema.properties?.r) {
        return <ColorControl {...props} />;
    }
    if (isNumeric(schema) && !allows(schema, 'string') && !isList(value)) {
        return <NumberControl {...props} />;
    }
    return isNumeric(schema.items) && (schema.maxItems ?? Infinity) <= 4 ? (
        <TupleControl {...props} />
    ) : (
        <TextControl {...props} />
    );
}

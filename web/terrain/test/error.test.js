import assert from 'node:assert/strict';
import {test} from 'node:test';
import {KarstError} from 'karst-terrain';

test('a message leaves out the parts of its place that do not apply', () => {
    const message = (place) => new KarstError('IGX-1601', 'too wide', place).message;
    assert.equal(message({file: 'a.json', line: 3, pointer: '/size'}), 'a.json:3 /size: too wide (IGX-1601)');
    assert.equal(message({file: 'a.json'}), 'a.json: too wide (IGX-1601)');
    assert.equal(message({pointer: '/size'}), '/size: too wide (IGX-1601)');
    assert.equal(message(), 'too wide (IGX-1601)');
});

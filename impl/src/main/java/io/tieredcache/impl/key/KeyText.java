package io.tieredcache.impl.key;

import java.util.HexFormat;

/**
 * Escapes text for a key, and is a cursor for reading one. An atom holds only plain characters and escapes, so every
 * other character is free to be punctuation.
 */
final class KeyText {
    private static final String EMPTY = "''";
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    /**
     * First and last characters of the plain ranges: ASCII, Latin, Greek and Cyrillic, Hebrew, Arabic, Indic and Thai,
     * more Latin and Greek, kana, CJK, Hangul. {@code Character.isLetter} changes with the JVM's Unicode version.
     */
    private static final char[] PLAIN = {
        '+', '+', '-', ':', '@', 'Z', '_', '_', 'a', 'z', 0xC0, 0x24F, 0x386, 0x52F, 0x5D0, 0x5EA, 0x620, 0x669, 0x900,
        0xE5B, 0x1E00, 0x1FFC, 0x3041, 0x30FF, 0x4E00, 0x9FFF, 0xAC00, 0xD7A3
    };

    final Allowance allowance = new Allowance();
    private final String text;
    private int position;

    KeyText(String text) {
        this.text = text;
    }

    static void appendAtom(String atom, StringBuilder out) {
        Allowance.checkLength((long) out.length() + atom.length());
        if (atom.isEmpty()) {
            out.append(EMPTY);
        }
        for (int i = 0; i < atom.length(); i++) {
            char c = atom.charAt(i);
            if (isPlain(c)) {
                out.append(c);
            } else if (c <= 0xFF) {
                out.append('%').append(HEX.toHexDigits((byte) c));
            } else {
                out.append("%u").append(HEX.toHexDigits(c));
            }
        }
    }

    private static boolean isPlain(char c) {
        for (int i = 0; i < PLAIN.length && c >= PLAIN[i]; i += 2) {
            if (c <= PLAIN[i + 1]) {
                return true;
            }
        }
        return false;
    }

    String atom() {
        if (skip(EMPTY)) {
            return "";
        }
        StringBuilder atom = new StringBuilder();
        while (position < text.length()) {
            if (skip("%")) {
                int digits = skip("u") ? 4 : 2;
                atom.append((char) HexFormat.fromHexDigits(text, position, position + digits));
                position += digits;
            } else if (isPlain(text.charAt(position))) {
                atom.append(text.charAt(position++));
            } else {
                break;
            }
        }
        return atom.toString();
    }

    boolean skip(String expected) {
        boolean found = text.startsWith(expected, position);
        position += found ? expected.length() : 0;
        return found;
    }

    void expect(String expected) {
        if (!skip(expected)) {
            throw new IllegalArgumentException("Expected " + expected + " at " + position);
        }
    }
}

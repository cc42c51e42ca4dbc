package dev.assay.cli.apply;

import java.text.Normalizer;

/** Names and owners, as people paste them. */
public final class Labels {
    private Labels() {}

    /** Pasted text may differ only in what nobody sees, which must not make a second check or a second owner. */
    public static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).replace('\u00A0', ' ');
    }
}

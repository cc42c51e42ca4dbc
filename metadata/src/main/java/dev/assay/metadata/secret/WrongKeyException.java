package dev.assay.metadata.secret;

/** A stored secret was sealed under another key. */
public class WrongKeyException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WrongKeyException(Throwable cause) {
        super("A stored secret cannot be read: ASSAY_ENCRYPTION_KEY is not the key that it was saved with", cause);
    }
}

package dev.assay.metadata.channel;

/** A channel may not have this address. The message reads on from a field's name, and never repeats the address. */
public class RefusedAddressException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RefusedAddressException(String message) {
        super(message);
    }
}

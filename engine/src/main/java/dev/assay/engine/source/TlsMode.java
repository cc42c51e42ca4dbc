package dev.assay.engine.source;

/** How far a connection is protected. */
public enum TlsMode {
    DISABLED,
    /** Encrypts if the server can. Does not check who the server is. */
    PREFERRED,
    /** Always encrypts. Does not check who the server is. */
    REQUIRED,
    /** Always encrypts, and checks the server's certificate and host name. */
    VERIFY
}

package dev.assay.engine.check;

/** A place in a file. Lines and columns count from 1; {@code file} is empty for text that came from no file. */
public record Location(String file, int line, int column) {
    /** The place of a check that was built rather than read. */
    public static final Location NONE = new Location("", 1, 1);

    @Override
    public String toString() {
        return file.isEmpty() ? "line " + line + ", column " + column : file + ":" + line + ":" + column;
    }
}

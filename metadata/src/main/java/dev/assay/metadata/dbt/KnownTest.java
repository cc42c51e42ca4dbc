package dev.assay.metadata.dbt;

/**
 * A test of an imported project.
 *
 * @param key the SHA-256 of its {@code unique_id}
 * @param isConverted whether workers run it
 * @param isStale whether the project has dropped it
 */
public record KnownTest(
        String key, long datasetId, String checkName, String owner, boolean isConverted, boolean isStale) {
    public KnownTest asStale() {
        return new KnownTest(key, datasetId, checkName, owner, isConverted, true);
    }
}

package dev.assay.master.watch;

import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.result.ResultFeed.Marks;
import dev.assay.v1.Problem;
import io.grpc.Status;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.zip.CRC32;

/**
 * A place in the stream of results.
 *
 * @param datasetId zero for all datasets
 * @param afterId every result up to this id has been sent, or was not asked for
 * @param removedAtStart how far retention had come when the first watch began; what it took before then is no loss
 */
record Cursor(long feedId, long datasetId, long afterId, long removedAtStart) {
    private static final int FIELD_BYTES = 4 * Long.BYTES;

    static Cursor read(String text) {
        if (text.matches("[\\w-]{48}")) {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(text));
            Cursor cursor = new Cursor(bytes.getLong(), bytes.getLong(), bytes.getLong(), bytes.getLong());
            if (cursor.text().equals(text)) {
                return cursor;
            }
        }
        throw invalid("is not one that WatchResults has sent");
    }

    /** With a checksum, since a damaged cursor would else be taken for another place. */
    String text() {
        ByteBuffer bytes = ByteBuffer.allocate(FIELD_BYTES + Integer.BYTES)
                .putLong(feedId)
                .putLong(datasetId)
                .putLong(afterId)
                .putLong(removedAtStart);
        CRC32 checksum = new CRC32();
        checksum.update(bytes.array(), 0, FIELD_BYTES);
        return Base64.getUrlEncoder()
                .encodeToString(bytes.putInt((int) checksum.getValue()).array());
    }

    Cursor after(long id) {
        return new Cursor(feedId, datasetId, id, removedAtStart);
    }

    /** Refuses to go on from here if that would not give every result. */
    void requireUsable(Marks marks, long watchedDatasetId) {
        if (feedId != marks.feedId()) {
            throw invalid("is from another installation");
        }
        if (datasetId != watchedDatasetId) {
            throw invalid("is from a watch of another dataset_name, or of a dataset that has been deleted");
        }
        if (afterId > marks.settledId()) {
            throw lost("is ahead of the metadata database, which must have been restored from a backup");
        }
        if (marks.removedId() > Math.max(afterId, removedAtStart)) {
            throw lost("is too old: retention has removed results that came after it");
        }
    }

    private static Refusal invalid(String cause) {
        return Refusal.of("cursor", Problem.Reason.INVALID, cause);
    }

    private static Refusal lost(String cause) {
        return Refusal.of(
                Status.Code.OUT_OF_RANGE,
                List.of(Problems.problem(
                        "cursor", Problem.Reason.WRONG_STATE, cause + ". Watch again without a cursor")));
    }
}

package dev.assay.metadata.delivery;

import dev.assay.metadata.result.ResultRow;
import org.jspecify.annotations.Nullable;

/** A result that is to be told, before it has destinations. */
public record Notice(
        DeliveryRow.Kind kind, ResultRow result, @Nullable Long incidentId) {}

package dev.assay.metadata.profile;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A stored profile. */
@Entity
@Table(name = "dataset_profile")
public class ProfileRow {
    @Id
    public long datasetId;

    /** An assay.v1.Profile. */
    public byte[] profile = {};
}

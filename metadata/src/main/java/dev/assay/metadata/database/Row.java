package dev.assay.metadata.database;

import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;

/** An entity whose id the database assigns. */
@MappedSuperclass
public abstract class Row {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    public long id;
}

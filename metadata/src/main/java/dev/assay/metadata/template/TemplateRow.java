package dev.assay.metadata.template;

import dev.assay.metadata.database.Row;
import dev.assay.v1.TemplateParameter;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.util.List;

/** A stored template. */
@Entity
@Table(name = "check_template")
public class TemplateRow extends Row {
    public String name = "";
    public String description = "";
    public String checkYml = "";

    @Convert(converter = ParameterList.class)
    public List<TemplateParameter> parameters = List.of();

    public String author = "";
}

package dev.plenum.api;

import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;

/** Adds to the OpenAPI document what its scanner does not see. That includes {@code @Nullable}, so any field may be null. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public class NullsAndProblems implements OASFilter {

    @Override
    public Operation filterOperation(Operation operation) {
        APIResponse problem = OASFactory.createAPIResponse()
                .description("An error")
                .content(OASFactory.createContent()
                        .addMediaType(
                                Problem.MEDIA_TYPE,
                                OASFactory.createMediaType()
                                        .schema(OASFactory.createSchema().ref("Problem"))));
        operation.getResponses().setDefaultValue(problem);
        if (operation.getResponses().hasAPIResponse("400")) {
            operation.getResponses().addAPIResponse("400", problem);
        }
        return operation;
    }

    @Override
    public Schema filterSchema(Schema schema) {
        if (schema.getProperties() != null) {
            Map<String, Schema> fields = new LinkedHashMap<>(schema.getProperties());
            fields.replaceAll((name, field) -> orNull(field));
            schema.setProperties(fields);
        }
        return schema;
    }

    private static Schema orNull(Schema field) {
        if (field.getRef() != null || field.getEnumeration() != null) {
            return OASFactory.createSchema()
                    .anyOf(List.of(field, OASFactory.createSchema().addType(SchemaType.NULL)));
        }
        return field.getType() == null || field.getType().contains(SchemaType.NULL)
                ? field
                : field.addType(SchemaType.NULL);
    }
}

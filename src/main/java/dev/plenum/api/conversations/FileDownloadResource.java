package dev.plenum.api.conversations;

import dev.plenum.api.Api;
import dev.plenum.api.Ids;
import dev.plenum.app.conversations.FileAccess;
import dev.plenum.core.Attachment;
import dev.plenum.core.Texts;
import dev.plenum.identity.signin.SignedIn;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;

@Path(Api.ROOT + "/conversations/{id}/files/{file}")
@Tag(name = "Conversations")
public class FileDownloadResource {
    private final SignedIn signedIn;
    private final FileAccess files;

    FileDownloadResource(SignedIn signedIn, FileAccess files) {
        this.signedIn = signedIn;
        this.files = files;
    }

    /** No browser may take it for a page or a script, so only an image, told from its bytes, keeps its type. */
    @GET
    @APIResponse(
            responseCode = "200",
            description = "The file itself",
            content = @Content(mediaType = MediaType.APPLICATION_OCTET_STREAM))
    @Operation(summary = "Download a file of a message that you may read")
    public Response download(@RestPath String id, @RestPath String file) {
        FileAccess.Download download = files.download(signedIn.caller(), Ids.conversation(id), Ids.of(file, "a file"));
        Attachment found = download.file();
        String name = Texts.percentEncoded(found.name()).replace("*", "%2A");
        return Response.ok((StreamingOutput) download.bytes()::writeTo)
                .type(found.kind() == Attachment.Kind.IMAGE ? found.mediaType() : MediaType.APPLICATION_OCTET_STREAM)
                .header("Content-Disposition", "attachment; filename*=UTF-8''" + name)
                .header("Cache-Control", "no-store")
                .build();
    }
}

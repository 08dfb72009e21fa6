package dev.plenum.dashboard;

import dev.plenum.api.Problem;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.List;
import java.util.Objects;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Shows a problem as a page to a browser that asked for one. */
public class ErrorPages {
    private static final String HTML = "text/html;charset=UTF-8";

    record Failure(String title, String detail) implements TemplateInstance {}

    @ServerResponseFilter
    void dress(ContainerRequestContext request, ContainerResponseContext response) {
        // Pages and answers hold private text, and must not outlive the sign-in in a cache.
        response.getHeaders().putIfAbsent(HttpHeaders.CACHE_CONTROL, List.of("no-store"));
        boolean wantsPage =
                Objects.toString(request.getHeaderString(HttpHeaders.ACCEPT)).contains("text/html")
                        && !request.getUriInfo().getPath().startsWith("/api/");
        if (wantsPage && response.getEntity() instanceof Problem problem) {
            boolean noRoute = request.getUriInfo().getMatchedResources().isEmpty();
            String detail = noRoute ? "There is no page at this address." : problem.detail();
            response.setEntity(new Failure(heading(problem.status()), detail).render());
            response.getHeaders().putSingle(HttpHeaders.CONTENT_TYPE, HTML);
        }
    }

    private static String heading(int status) {
        return switch (status) {
            case 401, 403 -> "You cannot open this page";
            case 404 -> "Nothing is here";
            default -> status < 500 ? "This address will not do" : "Something went wrong";
        };
    }
}

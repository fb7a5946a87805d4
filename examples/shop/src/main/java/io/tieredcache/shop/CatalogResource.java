package io.tieredcache.shop;

import io.tieredcache.shop.tables.Category;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@ApplicationScoped
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public class CatalogResource {
    private static final BigDecimal HIGHEST_PRICE = new BigDecimal("999999.99");

    @Inject
    Catalog catalog;

    @Inject
    Offers offers;

    @GET
    @Path("products/{id}")
    public Response page(@PathParam("id") long id) {
        return catalog.find(id)
                .flatMap(product -> offers.find(id).map(offer -> Response.ok(new ProductPage(product, offer))))
                .orElseGet(() -> unknown(id))
                .build();
    }

    @PUT
    @Path("products/{id}/price")
    @Consumes(MediaType.APPLICATION_FORM_URLENCODED)
    public Response reprice(@PathParam("id") long id, @FormParam("price") @Nullable BigDecimal price) {
        if (price == null || price.signum() <= 0 || price.scale() > 2 || price.compareTo(HIGHEST_PRICE) > 0) {
            String rule = "price must be from 0.01 to " + HIGHEST_PRICE + ", with two decimals at most";
            return Response.status(Response.Status.BAD_REQUEST)
                    .entity(Map.of("error", rule))
                    .build();
        }
        return (offers.reprice(id, price) ? Response.noContent() : unknown(id)).build();
    }

    @GET
    @Path("best-sellers/{category}")
    public List<BestSeller> bestSellers(@PathParam("category") Category category) {
        return catalog.bestSellers(category);
    }

    /** It throws no exception, so that a flood of unknown ids costs little. */
    private static Response.ResponseBuilder unknown(long id) {
        return Response.status(Response.Status.NOT_FOUND).entity(Map.of("unknown", id));
    }
}

package io.tieredcache.shop;

import io.tieredcache.shop.tables.Category;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

@ApplicationScoped
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public class CatalogResource {

    @Inject
    Catalog catalog;

    @Inject
    Offers offers;

    @GET
    @Path("products/{id}")
    public Response page(@PathParam("id") long id) {
        // No exception for an unknown id: a flood of them should cost little.
        return catalog.find(id)
                .flatMap(product -> offers.find(id).map(offer -> Response.ok(new ProductPage(product, offer))))
                .orElseGet(() -> Response.status(Response.Status.NOT_FOUND).entity(Map.of("unknown", id)))
                .build();
    }

    @PUT
    @Path("products/{id}/price")
    @Consumes(MediaType.APPLICATION_FORM_URLENCODED)
    public void reprice(
            @PathParam("id") long id,
            @FormParam("price") @NotNull @Positive @Digits(integer = 6, fraction = 2) BigDecimal price) {
        if (!offers.reprice(id, price)) {
            throw new NotFoundException();
        }
    }

    @GET
    @Path("best-sellers/{category}")
    public List<BestSeller> bestSellers(@PathParam("category") Category category) {
        return catalog.bestSellers(category);
    }
}

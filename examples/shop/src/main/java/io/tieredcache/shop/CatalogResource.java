package io.tieredcache.shop;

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
import java.math.BigDecimal;
import java.util.List;

@ApplicationScoped
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public class CatalogResource {

    @Inject
    Catalog catalog;

    @GET
    @Path("products/{id}")
    public Product product(@PathParam("id") long id) {
        return catalog.find(id).orElseThrow(NotFoundException::new);
    }

    @PUT
    @Path("products/{id}/price")
    @Consumes(MediaType.APPLICATION_FORM_URLENCODED)
    public void reprice(
            @PathParam("id") long id,
            @FormParam("price") @NotNull @Positive @Digits(integer = 6, fraction = 2) BigDecimal price) {
        if (!catalog.reprice(id, price)) {
            throw new NotFoundException();
        }
    }

    @GET
    @Path("best-sellers/{category}")
    public List<BestSeller> bestSellers(@PathParam("category") Category category) {
        return catalog.bestSellers(category);
    }
}

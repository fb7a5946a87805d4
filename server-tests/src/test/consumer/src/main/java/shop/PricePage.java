package shop;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Shows the price of product 1, after changing it if asked to. */
@WebServlet("/price")
public class PricePage extends HttpServlet {
    @Inject
    Catalog catalog;

    @Inject
    CountingTable table;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String change = request.getParameter("set");
        if (change != null) {
            catalog.reprice(1, new Money(Long.parseLong(change)));
        }
        long cents = catalog.find(1).orElseThrow().price().cents();
        response.getWriter().print("price " + cents + ", reads " + table.reads());
    }
}

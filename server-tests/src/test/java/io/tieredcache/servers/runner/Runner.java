package io.tieredcache.servers.runner;

import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Objects;

/** Calls a method of one of the tests' beans, with strings, and answers with the result or the stack trace. */
@WebServlet("/run")
public class Runner extends HttpServlet {
    public static final String CALLER = "Caller";
    private static final long serialVersionUID = 1L;

    @Inject
    transient Instance<Object> beans;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setContentType("text/plain;charset=UTF-8");
        String bean = request.getParameter("bean");
        if (!bean.startsWith("io.tieredcache.servers.")) {
            response.sendError(HttpServletResponse.SC_NOT_FOUND);
            return;
        }
        Object[] arguments = Objects.requireNonNullElse(request.getParameterValues("argument"), new String[0]);
        Class<?>[] strings = new Class<?>[arguments.length];
        Arrays.fill(strings, String.class);
        try {
            Class<?> type = Class.forName(bean);
            try (Instance.Handle<?> instance = beans.select(type).getHandle()) {
                response.getWriter()
                        .print(type.getMethod(request.getParameter("method"), strings)
                                .invoke(instance.get(), arguments));
            }
        } catch (ReflectiveOperationException e) {
            response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
            (e instanceof InvocationTargetException ? e.getCause() : e).printStackTrace(response.getWriter());
        }
    }
}

<!-- Its load always ends on the error page. -->

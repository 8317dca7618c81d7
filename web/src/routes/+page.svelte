<h1>Stoa</h1>

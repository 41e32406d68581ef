"""Character Creation."""

"""What a computer player is, how it steers, and the stand-in combat."""
